import weakref

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

from ggui_sessions.models import App
from ggui_sessions.oauth.models import Access
from tests.oauth.connector import Connector, Person
from tests.support.stored import login_cookie

PASSWORD = "a long password"
NAMES = ["ada", "grace", "root", "nobody", "unlisted", "ungrouped", "inactive", "deleted", "reset"]
_people = weakref.WeakKeyDictionary()


def create_people():
    """All but `nobody` may use the app "tests": `grace` by her group, `root` as a superuser."""
    app, _ = App.objects.get_or_create(name="tests")
    access, password = Access.objects.create(app=app), make_password(PASSWORD)
    App.objects.get_or_create(name="billing")
    people = []
    for name in NAMES:
        root = name == "root"
        user = User.objects.create(
            username=f"{name}@oauth", password=password, is_superuser=root, is_staff=root
        )
        if name in ("grace", "ungrouped"):
            access.groups.add(user.groups.create(name=name))
        elif name not in ("root", "nobody"):
            access.users.add(user)
        people.append((name, str(user.pk), login_cookie(user)))
    return people


@pytest.fixture
async def people(server):
    if server not in _people:
        _people[server] = await server.run(create_people)
    return {name: Person(server, f"{name}@oauth", *rest) for name, *rest in _people[server]}


@pytest.fixture
def ada(people):
    return people["ada"]


@pytest.fixture
async def connector(server):
    return await Connector(server).register()
