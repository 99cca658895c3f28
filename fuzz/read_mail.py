"""Coverage-guided fuzzing of the mail reader: `python -m fuzz.read_mail CORPUS -max_total_time=120`."""

import sys

import atheris

with atheris.instrument_imports(include=["judge"]):
    import judge.mail.reading.html_text  # noqa: F401  (the reader imports it only when it meets HTML)
    from fuzz.promises import hold

if __name__ == "__main__":
    atheris.Setup(sys.argv, hold)
    atheris.Fuzz()
