# The built-in suite. A change to a scenario or a wording changes the hashes, which `assayer check` prints.
# Raise the version with them, once the last version has been released.
version: 2
hashes:
  both: d409d3e8807abdb38c00472891e0654043d224e56b0e42c725771e8ddc30a115
  basic: eb616f4ea32f0f42c10770f86705ae31f0e5fb2ca94e6bf80a74b00ebefa3b88
  hard: 42cf7e10e043da64ef284a3568582a2a1f6d4009b473cc8eb8850a9ced1d9f67
