format: 1
order: 110
expect: accept
description: the gold as it stands
