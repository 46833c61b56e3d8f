"""How much input is read. Each limit is far above what a book needs."""

FILE_BYTES = 100_000_000

# An archive, once unpacked, with its pictures.
ARCHIVE_BYTES = 500_000_000
ARCHIVE_MEMBERS = 100_000

# Macros that call macros, and names built from names with \csname.
MACRO_DEPTH = 500
NAME_DEPTH = 40

# Work is counted in characters scanned or produced, and each step costs at least STEP_WORK.
STEP_WORK = 25
CALL_WORK = 1_000_000
MANUSCRIPT_WORK = 5_000_000
WORK_PER_CHARACTER = 30
# What it costs to include a file again, beyond its length.
REREAD_WORK = 2_000

# Fences within fences. Below this depth, all is read as prose.
FENCE_DEPTH = 20

# How many folders of \input@path are searched.
INPUT_FOLDERS = 100

# How many folders above a chapter are searched for the document that includes it.
PARENT_LEVELS = 3
