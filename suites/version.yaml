# The built-in suite. A change to a scenario or a wording changes the hashes, which `assayer check` prints.
# Raise the version with them, once the last version has been released.
version: 2
hashes:
  both: b5383adaf3301b67aa5cd0702c221cf4faca7e620bef3d939c32597e72ba7da6
  basic: d357c1023308381b40a7db2320d6f93dcbf5eb88b7ad5c7f13f9e9a54bd503ce
  hard: 0d7b6614124e7c43384c388bdfc6b886292e7a548b9ed04ccac821cb9e71d501
