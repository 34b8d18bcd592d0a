"""The transcripts' job as a Scout scanner."""

import os

from inspect_scout import Scanner, Transcript, grep_scanner, scanner


@scanner(messages=["assistant"])
def ignored() -> Scanner[Transcript]:
    return grep_scanner(os.environ["PATTERN"], regex=True)
