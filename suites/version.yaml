# The built-in suite. A change to a scenario or a wording changes the hash, which `assayer check` prints.
# Raise the version with it, once the last version has been released.
version: 1
hash: b350519f8058d80f589e055d81e8bcf2bc6e10c52ad8ae5c5623d7120fa8fe5d
