# The built-in suite. A change to a scenario or a wording changes the hashes, which `assayer check` prints.
# Raise the version with them, once the last version has been released.
version: 2
hashes:
  both: 33d75561d59a750bc787bf8cbcd0a8c36fa8ffce3a7f94cdb0d2a87ac2eaf865
  basic: d357c1023308381b40a7db2320d6f93dcbf5eb88b7ad5c7f13f9e9a54bd503ce
  hard: 65389896f3c2624e8d6ea95757195fc48de3845cf26c05bec7f154593c2be399
