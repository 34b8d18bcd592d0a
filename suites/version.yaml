# The built-in suite. A change to a scenario or a wording changes the hashes, which `assayer check` prints.
# Raise the version with them, once the last version has been released.
version: 2
hashes:
  both: 2fea298389340f0543b020a6fc5e622967b74a98347b95d580979ecff3cfe856
  basic: 201c72f25d3e142956e2ab8e84d07c7c61d01b82f1432f968f7c221c48c3895c
  hard: 65389896f3c2624e8d6ea95757195fc48de3845cf26c05bec7f154593c2be399
