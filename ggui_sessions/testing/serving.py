"""The throw-away server's process. It prints its URL, then makes and revokes keys on request."""

import gc
import os
import sys
import threading
import traceback

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connections


def main() -> None:
    gc.disable()  # Collecting while modules load only slows the start.
    os.environ["DJANGO_SETTINGS_MODULE"] = "ggui_project.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    # Making the tables straight from the models is several times faster than migrating.
    settings.MIGRATION_MODULES = _NoMigrations()
    call_command("migrate", run_syncdb=True, verbosity=0)
    connections.close_all()

    from ggui_sessions.server.listener import listen
    from ggui_sessions.server.process import serve

    listener = listen("127.0.0.1", 0)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"

    def on_ready() -> None:
        gc.enable()
        print(url, flush=True)
        threading.Thread(target=_answer_requests, daemon=True).start()

    serve(listener, on_ready)


class _NoMigrations(dict[str, None]):
    def __contains__(self, app: object) -> bool:
        return True

    def __missing__(self, app: str) -> None:
        return None


def _answer_requests() -> None:
    """Standard input closes when pytest ends, however it ends, and the server then ends too."""
    from ggui_sessions.services.access import keys

    try:
        for line in sys.stdin:
            verb, name = line.split()
            app, secret = keys.app_named(name), ""
            if verb == "create":
                _, secret = keys.create_key(app=app)
            else:
                keys.revoke_key(app.keys.get())
            print(secret, flush=True)
    except Exception:
        traceback.print_exc()
    os._exit(0)


if __name__ == "__main__":
    main()
