"""A shop on Django REST framework's stock parts. Usage: django_server.py FOLDER

Prints its address as a line of JSON, and stops when its input ends.
"""

# Django and its REST framework come without types.
# mypy: disable-error-code="import-untyped,misc,untyped-decorator"

import json
import logging
import sys
import threading
from pathlib import Path

import django
from django.conf import settings

FOLDER = Path(sys.argv[1])

# Django's other modules read the settings as they are imported.
settings.configure(
    SECRET_KEY="only for tests, and as long as a signing key must be",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF="django_shop",
    INSTALLED_APPS=[
        "django.contrib.contenttypes",
        "django.contrib.auth",
        "django.contrib.sessions",
        "rest_framework",
        "drf_spectacular",
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    STATIC_URL="/static/",
    LOGIN_REDIRECT_URL="/staff/me",
    LOGOUT_REDIRECT_URL="/staff/login/",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": FOLDER / "shop.db"}},
    MEDIA_ROOT=FOLDER / "media",
    LOGGING_CONFIG=None,
    REST_FRAMEWORK={
        "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
        "DEFAULT_AUTHENTICATION_CLASSES": [],
        "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
        "PAGE_SIZE": 2,
    },
    # Without the split, the document calls an uploaded file a URL.
    SPECTACULAR_SETTINGS={"TITLE": "Shop", "COMPONENT_SPLIT_REQUEST": True},
)
django.setup()


def main() -> None:
    import django_shop
    import django_staff
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.core.wsgi import get_wsgi_application

    # The tests make bad requests on purpose.
    logging.disable(logging.WARNING)
    django_shop.create_tables()
    django_staff.create_user()
    ThreadedWSGIServer.request_queue_size = 256
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(get_wsgi_application())
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(json.dumps({"plain": f"http://127.0.0.1:{server.server_port}"}), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
