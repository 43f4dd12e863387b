"""The words by which a field's name says whether it holds one of the card's keys."""

from ..props.scalars import LONG_TEXT_NAMES
from ..props.tables import PEOPLE

# People write these afresh, whatever the card holds.
WRITTEN = (
    f"{LONG_TEXT_NAMES}|(name|title|subject|query|search|keyword|term|url|link|phone|address"
    "|tag|skill|interest|allergy|allergie|header|metadata|meta|param|attribute|variable|env"
    "|remark|concern|entry|change|observation|wording|resolution|rationale|goal)s?"
)
# People are told these codes somewhere else.
TOLD_CODES = "verify|redeem|coupon|promo|voucher|discount|otp|tracking|licen[cs]e|passport"
# Without these, `playerOut` and `teamB` are named after a list.
QUALIFIERS = r"in|out|on|off|a|b|\d+|of|address|to|from|add|remove|keep"
# A list of times under such a name holds those that can be chosen.
ON_OFFER = "proposed|suggested|available|free|open|candidates?|options|slots"

# The rest name the part that a row plays, and not the list that it is in.
WINNERS = "winner|winning|loser|victor"
SAME_KIND = (
    f"{WINNERS}|parent|duplicate|original|blocker|source|target|replacement|substitute"
    "|preferred|favou?rite|best|other|first|second|next|previous|before|after|keep|primary"
)
PERSONS = f"{PEOPLE}|captain|host|payer|participant|invitee|officer|witness|by"
VERDICTS = (
    "(approve|decline|include|exclude|remove|delete)d?|(accept|reject|discard)(ed)?"
    "|(drop|skip)(ped)?|deny|denied|shortlisted|confirmed|completed|flagged|packed|kept"
    "|present|absent|pick|choice|selection|vote"
)
ENDS = "from|to|into|origin|destination|base|head|left|right|with|in|out"
# Under these verbs both ends are rows. Under others, they may be dates or places.
RELATING_VERBS = (
    "swap|transfer|move|merge|compare|connect|disconnect|link|unlink|assign|reassign|substitute"
    "|copy|search|route"
)
