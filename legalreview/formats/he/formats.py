DATE_FORMAT = "j.n.Y"
DATETIME_FORMAT = "j.n.Y H:i"
DATE_INPUT_FORMATS = ["%Y-%m-%d", *(f"%d{mark}%m{mark}{year}" for mark in "./-" for year in ("%Y", "%y"))]
