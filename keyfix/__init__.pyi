from .commands.apply import apply as apply
from .commands.diff import diff as diff
from .commands.review import review_accounts as review_accounts
from .commands.review import review_escalate as review_escalate
from .commands.review import review_pull as review_pull
from .commands.review import review_push as review_push
from .commands.review import review_status as review_status
from .commands.screen import screen as screen
