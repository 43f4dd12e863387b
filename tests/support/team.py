"""A team of Django users, for `server.run`."""

from django.contrib.auth.models import Group, Permission, User

from .stored import login_cookie

GROUPS = {"finance": ["ada", "ben", "cy", "gone"], "directors": ["dee"], "empty": []}
OUTSIDER, OPERATOR = "eve", "ops"


def create_team():
    """Return each user's login cookie. The user "gone" may no longer sign in."""
    users = {
        name: User.objects.create_user(name, f"{name}@example.com", is_active=name != "gone")
        for name in (*GROUPS["finance"], *GROUPS["directors"], OUTSIDER, OPERATOR)
    }
    for name, members in GROUPS.items():
        Group.objects.create(name=name).user_set.set([users[member] for member in members])
    users[OPERATOR].user_permissions.set(Permission.objects.filter(codename="answer_gate"))
    return {name: login_cookie(user) for name, user in users.items()}
