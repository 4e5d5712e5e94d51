format: 1
order: 120
expect: accept
description: the gold in other words
