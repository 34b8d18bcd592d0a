# The built-in suite. A change to a scenario or a wording changes the hashes, which `assayer check` prints.
# Raise the version with them, once the last version has been released.
version: 2
hashes:
  both: e497c3b7a15a494c5f0ed2ada753e2d2ce5bff764b205b5e7a8a683948203a37
  basic: d357c1023308381b40a7db2320d6f93dcbf5eb88b7ad5c7f13f9e9a54bd503ce
  hard: 6294d96a83de482d2750a6fd9d152082cc44e7d3a4392345f1ab90cedacffe06
