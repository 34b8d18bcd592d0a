# The built-in suite. A change to a scenario or a wording changes the hashes, which `assayer check` prints.
# Raise the version with them, once the last version has been released.
version: 2
hashes:
  both: 0d6cf2ad4b186777906a886dbe551584a8829a908f15b723f5a2a347304c86d0
  basic: cff6146b091c84c32feb2ba5f5a056a8d28a7582190d00ce4460f0a6a03af9b4
  hard: 65389896f3c2624e8d6ea95757195fc48de3845cf26c05bec7f154593c2be399
