name: svm-lessons
channels:
  - conda-forge
dependencies:
  - python=3.13  # The newest Python is often ahead of the wheels of cvxpy's solvers.
  - pip
  - pip:
      - -r requirements.txt
