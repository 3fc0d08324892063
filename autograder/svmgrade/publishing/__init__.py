"""From master lessons to what others get: executed notebooks, the bundle, a copy, the site."""
