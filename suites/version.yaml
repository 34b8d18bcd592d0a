# The built-in suite. A change to a scenario or a wording changes the hashes, which `assayer check` prints.
# Raise the version with them, once the last version has been released.
version: 2
hashes:
  both: 3a1ee6a385b148decb9c3098cc0b2815ddac6f61b3b2e556dbca18638d82e70d
  basic: eb616f4ea32f0f42c10770f86705ae31f0e5fb2ca94e6bf80a74b00ebefa3b88
  hard: 6294d96a83de482d2750a6fd9d152082cc44e7d3a4392345f1ab90cedacffe06
