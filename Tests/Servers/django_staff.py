"""The routes of django_server.py that need a login: by session and CSRF token, or by JWT."""

# Django and its REST framework come without types.
# mypy: disable-error-code="import-untyped,misc,untyped-decorator"

from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import include, path
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework_simplejwt.authentication import JWTAuthentication
from rest_framework_simplejwt.views import TokenObtainPairView, TokenRefreshView


class Me(APIView):
    schema = None
    permission_classes = (IsAuthenticated,)

    def get(self, request: Request) -> Response:
        return Response({"name": request.user.username, "email": request.user.email})

    def put(self, request: Request) -> Response:
        request.user.email = request.data["email"]
        request.user.save()
        return self.get(request)


def create_user() -> None:
    call_command("migrate", verbosity=0)
    User.objects.create_user("demo", password="open sesame")


urlpatterns = [
    path("", include("rest_framework.urls")),
    path("me", Me.as_view(authentication_classes=[SessionAuthentication])),
    path("jwt/me", Me.as_view(authentication_classes=[JWTAuthentication])),
    path("jwt", TokenObtainPairView.as_view(schema=None)),
    path("jwt/refresh", TokenRefreshView.as_view(schema=None)),
]
