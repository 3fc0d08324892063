BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL,
	name VARCHAR(128) NOT NULL,
	duedate DATETIME,
	course_id VARCHAR(128) NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (name),
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('f25c749df8a9ede37641ea11809fbf71','01_lines',NULL,'default_course');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL,
	name VARCHAR(128) NOT NULL,
	notebook_id VARCHAR(32) NOT NULL,
	type VARCHAR(50),
	PRIMARY KEY (id),
	UNIQUE (name, notebook_id, type),
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('42fff76bc889af8b5a77749b399c8de2','test_signed_distance','f25c749df8a9ede37641ea11809fbf71','GradeCell');
INSERT INTO "base_cell" VALUES('caabed123930eab9abec2d191d753dc5','test_predict','f25c749df8a9ede37641ea11809fbf71','GradeCell');
INSERT INTO "base_cell" VALUES('91ffe832e66f4e1eae08fbf8bd311706','written_scaling','f25c749df8a9ede37641ea11809fbf71','GradeCell');
INSERT INTO "base_cell" VALUES('0f2ebd88d72c3e7b151d3cb34d5e6339','signed_distance','f25c749df8a9ede37641ea11809fbf71','SolutionCell');
INSERT INTO "base_cell" VALUES('b02eeb670d011ae5d79e4f23e85107d2','predict','f25c749df8a9ede37641ea11809fbf71','SolutionCell');
INSERT INTO "base_cell" VALUES('a6f1f96570e242af1ad8391f4c4eb95e','written_scaling','f25c749df8a9ede37641ea11809fbf71','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL,
	notebook_id VARCHAR(32),
	cell_id VARCHAR(32),
	auto_comment TEXT,
	manual_comment TEXT,
	PRIMARY KEY (id),
	UNIQUE (cell_id, notebook_id),
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id),
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('c519fb3d03c875e83262d57821a54d5b','f5640cad298186787ca554148241c6e1','0f2ebd88d72c3e7b151d3cb34d5e6339',NULL,NULL);
INSERT INTO "comment" VALUES('369d8073f1380ed09e5cd03c0b1e4f7a','f5640cad298186787ca554148241c6e1','b02eeb670d011ae5d79e4f23e85107d2',NULL,NULL);
INSERT INTO "comment" VALUES('82fd88617c3a7fcb27fb8633d75b3924','f5640cad298186787ca554148241c6e1','a6f1f96570e242af1ad8391f4c4eb95e',NULL,'Nearly.');
INSERT INTO "comment" VALUES('a0fe67e98cae3734b761f2fcbfaaf5a2','5394c0e85fbe0fd95da263fa6c38cce5','0f2ebd88d72c3e7b151d3cb34d5e6339',NULL,NULL);
INSERT INTO "comment" VALUES('24f646bd8442935c380d635d7ae6643c','5394c0e85fbe0fd95da263fa6c38cce5','b02eeb670d011ae5d79e4f23e85107d2',NULL,NULL);
INSERT INTO "comment" VALUES('f5abb6d53624c94d8d58368edb196040','5394c0e85fbe0fd95da263fa6c38cce5','a6f1f96570e242af1ad8391f4c4eb95e',NULL,NULL);
CREATE TABLE course (
	id VARCHAR(128) NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (id)
);
INSERT INTO "course" VALUES('default_course');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL,
	notebook_id VARCHAR(32),
	cell_id VARCHAR(32),
	auto_score FLOAT,
	manual_score FLOAT,
	extra_credit FLOAT,
	needs_manual_grade BOOLEAN NOT NULL,
	PRIMARY KEY (id),
	UNIQUE (cell_id, notebook_id),
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id),
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('9dccfc542f3b05331c7c56f045e3980f','f5640cad298186787ca554148241c6e1','42fff76bc889af8b5a77749b399c8de2',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('29b3663495bb55fd146f75701c1c1d73','f5640cad298186787ca554148241c6e1','caabed123930eab9abec2d191d753dc5',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('82fd88617c3a7fcb27fb8633d75b3924','f5640cad298186787ca554148241c6e1','91ffe832e66f4e1eae08fbf8bd311706',NULL,1.5,NULL,0);
INSERT INTO "grade" VALUES('2d155df589cdb5609df18be6e39572e8','5394c0e85fbe0fd95da263fa6c38cce5','42fff76bc889af8b5a77749b399c8de2',0.0,0.5,NULL,0);
INSERT INTO "grade" VALUES('7c9565270bcbcb5c1860fbb08fbd9363','5394c0e85fbe0fd95da263fa6c38cce5','caabed123930eab9abec2d191d753dc5',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('f5abb6d53624c94d8d58368edb196040','5394c0e85fbe0fd95da263fa6c38cce5','91ffe832e66f4e1eae08fbf8bd311706',NULL,NULL,NULL,1);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL,
	max_score FLOAT NOT NULL,
	cell_type VARCHAR(8) NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('42fff76bc889af8b5a77749b399c8de2',2.0,'code');
INSERT INTO "grade_cells" VALUES('caabed123930eab9abec2d191d753dc5',1.0,'code');
INSERT INTO "grade_cells" VALUES('91ffe832e66f4e1eae08fbf8bd311706',2.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL,
	name VARCHAR(128) NOT NULL,
	assignment_id VARCHAR(32),
	kernelspec VARCHAR(1024),
	PRIMARY KEY (id),
	UNIQUE (name, assignment_id),
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('f25c749df8a9ede37641ea11809fbf71','01_lines','f25c749df8a9ede37641ea11809fbf71',NULL);
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('0f2ebd88d72c3e7b151d3cb34d5e6339');
INSERT INTO "solution_cells" VALUES('b02eeb670d011ae5d79e4f23e85107d2');
INSERT INTO "solution_cells" VALUES('a6f1f96570e242af1ad8391f4c4eb95e');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL,
	name VARCHAR(128) NOT NULL,
	cell_type VARCHAR(8) NOT NULL,
	locked BOOLEAN NOT NULL,
	source TEXT,
	checksum VARCHAR(128),
	notebook_id VARCHAR(32),
	PRIMARY KEY (id),
	UNIQUE (name, notebook_id),
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
CREATE TABLE student (
	id VARCHAR(128) NOT NULL,
	first_name VARCHAR(128),
	last_name VARCHAR(128),
	email VARCHAR(128),
	lms_user_id VARCHAR(128),
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('ada',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('bob',NULL,NULL,NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL,
	assignment_id VARCHAR(32),
	student_id VARCHAR(128),
	timestamp DATETIME,
	extension DATETIME,
	PRIMARY KEY (id),
	UNIQUE (assignment_id, student_id),
	FOREIGN KEY(assignment_id) REFERENCES assignment (id),
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('f5640cad298186787ca554148241c6e1','f25c749df8a9ede37641ea11809fbf71','ada',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('5394c0e85fbe0fd95da263fa6c38cce5','f25c749df8a9ede37641ea11809fbf71','bob',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL,
	assignment_id VARCHAR(32),
	notebook_id VARCHAR(32),
	flagged BOOLEAN,
	late_submission_penalty FLOAT,
	PRIMARY KEY (id),
	UNIQUE (notebook_id, assignment_id),
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id),
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('f5640cad298186787ca554148241c6e1','f5640cad298186787ca554148241c6e1','f25c749df8a9ede37641ea11809fbf71',0,0.0);
INSERT INTO "submitted_notebook" VALUES('5394c0e85fbe0fd95da263fa6c38cce5','5394c0e85fbe0fd95da263fa6c38cce5','f25c749df8a9ede37641ea11809fbf71',0,0.0);
CREATE TABLE svm_answer (id TEXT PRIMARY KEY, digest TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "svm_answer" VALUES('24f646bd8442935c380d635d7ae6643c','f532010dab1dcd0b10987ea852b5f09f');
INSERT INTO "svm_answer" VALUES('29b3663495bb55fd146f75701c1c1d73','f532010dab1dcd0b10987ea852b5f09f');
INSERT INTO "svm_answer" VALUES('2d155df589cdb5609df18be6e39572e8','89e5d46d94fa6cd64acb3c4eaf026ba1');
INSERT INTO "svm_answer" VALUES('369d8073f1380ed09e5cd03c0b1e4f7a','f532010dab1dcd0b10987ea852b5f09f');
INSERT INTO "svm_answer" VALUES('7c9565270bcbcb5c1860fbb08fbd9363','f532010dab1dcd0b10987ea852b5f09f');
INSERT INTO "svm_answer" VALUES('82fd88617c3a7fcb27fb8633d75b3924','a8f6c5cad498f396cc140dc12309dfd9');
INSERT INTO "svm_answer" VALUES('9dccfc542f3b05331c7c56f045e3980f','49688881af82e7b37d5f72dfec7ca578');
INSERT INTO "svm_answer" VALUES('a0fe67e98cae3734b761f2fcbfaaf5a2','89e5d46d94fa6cd64acb3c4eaf026ba1');
INSERT INTO "svm_answer" VALUES('c519fb3d03c875e83262d57821a54d5b','49688881af82e7b37d5f72dfec7ca578');
INSERT INTO "svm_answer" VALUES('f5abb6d53624c94d8d58368edb196040','a8f6c5cad498f396cc140dc12309dfd9');
CREATE TABLE svm_earlier_comment (id TEXT, digest TEXT, comment TEXT, PRIMARY KEY (id, digest));
CREATE TABLE svm_earlier_grade (
    id TEXT, digest TEXT, score REAL, extra REAL, max_score REAL, PRIMARY KEY (id, digest));
CREATE TABLE svm_lesson (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, outline TEXT NOT NULL);
INSERT INTO "svm_lesson" VALUES('01_lines','ba5235b2c155d94f102d02e43d651043','{"name": "01_lines", "title": "Lines", "fingerprint": "ba5235b2c155d94f102d02e43d651043", "cells": [{"role": "text", "id": "lesson01-cell000", "source": "# Lines\n\nA hyperplane is the set of points $x$ with $w \\cdot x + b = 0$.", "grade_id": "", "points": 0.0, "exercise": "", "section": "Lines", "title": "", "question": "", "scheme": ""}, {"role": "setup", "id": "lesson01-cell001", "source": "try:\n    import svmlab\nexcept ModuleNotFoundError:\n    raise SystemExit(\n        \"svmlab is missing. On Colab: upload svmlab.zip from the course folder in the Files \"\n        \"pane, run  %pip install svmlab.zip  in a new cell, then run this cell again. \"\n        \"On your own computer: follow README.md in the course folder.\"\n    ) from None", "grade_id": "", "points": 0.0, "exercise": "", "section": "Lines", "title": "", "question": "", "scheme": ""}, {"role": "setup", "id": "lesson01-cell002", "source": "import cvxpy as cp\nimport numpy as np\n\nfrom svmlab import check, hint, progress", "grade_id": "", "points": 0.0, "exercise": "", "section": "Lines", "title": "", "question": "", "scheme": ""}, {"role": "text", "id": "lesson01-cell003", "source": "## Distance\n\nWrite `signed_distance(X, w, b)`: how far each row of `X` is from the hyperplane, with the sign of its side.", "grade_id": "", "points": 0.0, "exercise": "", "section": "Distance", "title": "", "question": "", "scheme": ""}, {"role": "answer", "id": "signed_distance", "source": "def signed_distance(X, w, b):\n    \"\"\"The signed distance of each row of X from the hyperplane. Shape (n,).\"\"\"\n    # YOUR CODE HERE\n    raise NotImplementedError()", "grade_id": "signed_distance", "points": 0.0, "exercise": "signed_distance", "section": "Distance", "title": "", "question": "", "scheme": ""}, {"role": "test", "id": "test_signed_distance", "source": "check(signed_distance)", "grade_id": "test_signed_distance", "points": 2.0, "exercise": "signed_distance", "section": "Distance", "title": "", "question": "", "scheme": ""}, {"role": "demo", "id": "lesson01-cell006", "source": "points = np.array([[3.0, 4.0], [0.0, 0.0]])\nprint(points.shape)", "grade_id": "", "points": 0.0, "exercise": "", "section": "Distance", "title": "", "question": "", "scheme": ""}, {"role": "text", "id": "lesson01-cell007", "source": "## Sides\n\nWrite `predict(X, w, b)`: +1 or -1 for each row, and +1 on the hyperplane.", "grade_id": "", "points": 0.0, "exercise": "", "section": "Sides", "title": "", "question": "", "scheme": ""}, {"role": "answer", "id": "predict", "source": "def predict(X, w, b):\n    \"\"\"The predicted label of each row of X. Shape (n,).\"\"\"\n    # YOUR CODE HERE\n    raise NotImplementedError()", "grade_id": "predict", "points": 0.0, "exercise": "predict", "section": "Sides", "title": "", "question": "", "scheme": ""}, {"role": "test", "id": "test_predict", "source": "check(predict)", "grade_id": "test_predict", "points": 1.0, "exercise": "predict", "section": "Sides", "title": "", "question": "", "scheme": ""}, {"role": "text", "id": "lesson01-cell010", "source": "Why does doubling $w$ and $b$ leave the hyperplane where it is?", "grade_id": "", "points": 0.0, "exercise": "", "section": "Sides", "title": "", "question": "", "scheme": ""}, {"role": "written", "id": "written_scaling", "source": "YOUR ANSWER HERE", "grade_id": "written_scaling", "points": 2.0, "exercise": "written_scaling", "section": "Sides", "title": "Written scaling", "question": "Why does doubling $w$ and $b$ leave the hyperplane where it is?", "scheme": "Twice zero is zero, so the very same points satisfy the equation.\n\n**Marking scheme.** 1 point for the doubled equation, 1 for the conclusion about its solutions."}, {"role": "demo", "id": "lesson01-cell012", "source": "progress(\"01_lines\")", "grade_id": "", "points": 0.0, "exercise": "", "section": "Sides", "title": "", "question": "", "scheme": ""}], "advice": {"predict": {"predicts_zero": "A point on the hyperplane gets 0. Is that a label?", "ignores_row": "It gives the right result for the data without its last row. Where does your loop or slice begin, and where does it end?"}, "signed_distance": {"not_normalised": "These are scores. Should doubling w double a distance?", "absolute_value": "No result is negative. How can you tell the sides?", "ignores_row": "It gives the right result for the data without its last row. Where does your loop or slice begin, and where does it end?"}}}');
CREATE TABLE svm_picture (name TEXT PRIMARY KEY, png BLOB NOT NULL);
CREATE TABLE svm_setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "svm_setting" VALUES('assignments','[{"lessons": ["01_lines"], "layout": "folder", "roster": "", "late_policy": "", "column": null, "coded_only": false}]');
CREATE TABLE svm_student (student TEXT PRIMARY KEY, key TEXT NOT NULL, folded TEXT NOT NULL UNIQUE);
INSERT INTO "svm_student" VALUES('ada','ada','ada');
INSERT INTO "svm_student" VALUES('bob','bob','bob');
CREATE TABLE svm_work (
    student TEXT, lesson TEXT,
    version TEXT NOT NULL,  -- the digest of the cells, or empty where they cannot be graded
    marked TEXT,            -- the version and the lesson's fingerprint that `marking` is for
    published TEXT,         -- the digest of what the student's pages were made from
    details TEXT NOT NULL, marking TEXT, cells BLOB NOT NULL,
    PRIMARY KEY (lesson, student));
INSERT INTO "svm_work" VALUES('ada','01_lines','2b374178b2428ab8c12b4a0c3b77553fcf24059a806f8673beed7eb11fd93068','2b374178b2428ab8c12b4a0c3b77553fcf24059a806f8673beed7eb11fd93068ba5235b2c155d94f102d02e43d651043','23cbafd7f10f2e2d6521a9f7b09066fa','{"origin": "ada/01_lines.ipynb", "name": "", "late": false, "notes": [], "problem": "", "submitted_at": null}','{"marks": [{"grade_id": "test_signed_distance", "exercise": "signed_distance", "status": "correct", "score": 2.0, "max_score": 2.0, "mistake": "", "message": "", "example": ""}, {"grade_id": "test_predict", "exercise": "predict", "status": "correct", "score": 1.0, "max_score": 1.0, "mistake": "", "message": "", "example": ""}, {"grade_id": "written_scaling", "exercise": "written_scaling", "status": "unmarked", "score": null, "max_score": 2.0, "mistake": "", "message": "", "example": ""}], "answers": {"written_scaling": "As $2 \\cdot 0 = 0$.", "signed_distance": "def signed_distance(X, w, b):\n    return (np.dot(X, w) + b) / np.sqrt(w @ w)", "predict": "def predict(X, w, b):\n    return 2 * (np.dot(X, w) + b >= 0) - 1"}, "notes": [], "problem": ""}',X'78016D54616F9B3010FD2B279A4964A58CB4D32645EAB66AED3EAD9DB47E68A510250E768255B03DDB9464BF7E670323D0E44384CFF6BBE77BEF6EB1084AA25FA8AC45104170063FB9602615A9B881FCA0985605110CB8019B3330CC82DC82925C580393FD046A6E7398D490A6199516F6700E1BB88664123BB88219234532BBC858512449E262C13282459049CADCCAEAC33C15803F5E2AA92D98D7B2209B54B07DC694857B49AB823D48FB435682DE692D757B5E136E183C1E8C65E5DD9EDBB081715069D0A038DA2537868B5D0CBF047C97083D874A1592D03653FC972BD86A59FA0766B2D288BA9505651AB8F0C11F1CDF81A0C709145625025D21F5770A11B8309614C531A8BB4E40B01ADCEB230725FC0D9B232F1703B2235CC42368247A401A809240264B5559A6E78E52216BF87D77737B7F1797B42337601C7724A7CD931EA4F0551EE9307BAB435BFDEC75AF0E40909E4A451B1355D9C404C652E16BD5D5B7D12CCB59F612418EAE884069B9D3A8FB09FD2FFBBC03D39DC12DC7F2898CB9044F9A5B066BC37782D1156D77C2E708EA0836D3F51C722CC496686024CB41E3023DB97E5E3BB9FF2BD99B17EF39937AFF22A63BCCD1BD865376CAA4573DC9CEA4946DF1F8693A9D1B99ADB48050A818FBC0939DBA5E98C207C098F9A36D58C337A8A70E7E04762A34E8125FE07074CB235966EC6AB4E1E04EC607986D135F3B7A446B7208178BAB3889E0639CB88389FBC6BFE5729A0AA551DBB0B9129B9C28E6B38F7CF5A92FDD48DF472CB69F2AADB84A33CAB3A64EADA8E733901A2E66E8F45ED90888A0E0B69A56EC553D25DDE73EFFB174E36443C92EE1FD5BD9E00BCEB0295C806F9516C0A1779F835236F2B45BBD2CDDD94E8E6EEDEF1E17E8293F00953863A8AC36054E2B9CA813FFF2C966020523AFCCDBB77F3DD439D338962D7AFEABE33554627634698F13DDE0D0BEEC6675D2CFE91A5BCE32B1321971E91DE038347870D7E3611A24B3155E417183138E98B51DBFFC07953E09B8');
INSERT INTO "svm_work" VALUES('bob','01_lines','a52cc78876fd97e8a822e7c08a209a69c6386df730cac2a80f774a40834010fa','a52cc78876fd97e8a822e7c08a209a69c6386df730cac2a80f774a40834010faba5235b2c155d94f102d02e43d651043','3c73bdd78421bdf90c73e68c3e7ba199','{"origin": "bob/01_lines.ipynb", "name": "", "late": false, "notes": [], "problem": "", "submitted_at": null}','{"marks": [{"grade_id": "test_signed_distance", "exercise": "signed_distance", "status": "wrong", "score": 0.0, "max_score": 2.0, "mistake": "not_normalised", "message": "On the input below, your function does not give the right result. These are scores. Should doubling w double a distance?", "example": "signed_distance(X, w, b)\nX =       [[3, 4],\n           [-1, 2],\n           [0, 0]]\nw =       [3, 4]\nb =       -5\nyours:    [20, 0, -5]\nexpected: [4, 0, -1]"}, {"grade_id": "test_predict", "exercise": "predict", "status": "correct", "score": 1.0, "max_score": 1.0, "mistake": "", "message": "", "example": ""}, {"grade_id": "written_scaling", "exercise": "written_scaling", "status": "unmarked", "score": null, "max_score": 2.0, "mistake": "", "message": "", "example": ""}], "answers": {"written_scaling": "As $2 \\cdot 0 = 0$.", "signed_distance": "def signed_distance(X, w, b):\n    return np.dot(X, w) + b", "predict": "def predict(X, w, b):\n    return 2 * (np.dot(X, w) + b >= 0) - 1"}, "notes": [], "problem": ""}',X'78017554EF6FDA3010FD574E2993604DA3D04E9B84D44DD54A3FAD9DB47E682582C0C407B19AD896ED14D85FBF737E2C24637C40C9C5F7EEF9DEBB5B2C82829937AEF6320821B8801F42A24D6422EF203B6A343A6712415870198245076A0B5A09E92C8C0E23D80B97C1680F499272E5E00097B0815B88479187CBD15A25E3E9558A791EC7B18F05CB101641AA38FA37678EB34402FD44A1957160DF8B9C6D12898714B58347C5CB1C9F947B50A5E473639469CE1B262CC2F3D13A2CE607E1C6358C874A821AC5D32E84B542EE22F829E1BB22E819943A578C3795A2DF42C3D6A8A2BA60AA4A43A85B9573342064157C10740F023D2DA0A92B219892A87FD08420A4752CCF4F417D3A03897BF0B70F3D94AC325C46BC7C0CD88E09190DA089E89168004902A92A74E9D0CC3CA55CEDE1D7FCEEFE711E15BC25D7631CB52427F5959E94ACBA3CD061FAAF0E4DF7D3F7833E02237A3A914D4C96451D93144B64D5ABB6BFB5666986E95B0819B922046DD4CE90EE67F4BFEEEAF64C7701F782DA2753F4055E8C70086B2B7612F98A375FC6AF21EC43D84CD633C8A8115B6600599A81A117F2E4FA75EDE5FEAB64675ECAF326ADFC4B98FEB020F75AC1F19C496F3A92AD49396EE9F8793AAD1BD1954682D4118D41C575E247C1630D32CF857A235175733CC89AF83487D6AD061FFE1BEF6136137BEB093263D871BC58DC4471089FA2D81F8CFD33FD2D9793446A43428EEB94C8664C63557D60A2CFBE723DCC03319FA9B3D50A6994D406B948EBAE340A5E4E4119B89A92AD3B1943609283FF54CF5D27E1399DBE74F54F751A16EBEB730D1F613C1409BED2C29AC0155473D10078F4F6B1D7CA5A9EE653274B7BB695A97DAF724F1BF4921D812B5A285C959B9C5613ADCF5175F3D1660439B277ACBCDADD1EF6191ADAC18E0CFECDF3EA2B313D59ABA785EE68435FB78B39EE96F29EE6CBA15CD994F9F21E7018EA5DB81DE87112C4D315A590B8C119474C9BF15EFE01CD420463');
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL,
	max_score FLOAT NOT NULL,
	cell_type VARCHAR(8) NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
CREATE INDEX svm_grade_by_notebook ON grade (notebook_id);
CREATE INDEX svm_comment_by_notebook ON comment (notebook_id);
COMMIT;
