"""The models and routes of django_server.py."""

# Django and its REST framework come without types.
# mypy: disable-error-code="import-untyped,misc,untyped-decorator"

from django.db import connection, models
from django.http import FileResponse
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import pagination, routers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request


class Product(models.Model):
    name = models.CharField(max_length=20)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    homepage = models.URLField(blank=True)
    sold_until = models.DateField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "shop"
        ordering = ("id",)


class Manual(models.Model):
    title = models.CharField(max_length=20)
    pages = models.IntegerField(null=True, blank=True)
    file = models.FileField()

    class Meta:
        app_label = "shop"
        ordering = ("id",)


class ProductSerializer(serializers.ModelSerializer):
    class Meta:
        model = Product
        fields = "__all__"


class ManualSerializer(serializers.ModelSerializer):
    class Meta:
        model = Manual
        fields = "__all__"


class Products(viewsets.ModelViewSet):
    queryset = Product.objects.all()
    serializer_class = ProductSerializer


class Stock(viewsets.ReadOnlyModelViewSet):
    queryset = Product.objects.all()
    serializer_class = ProductSerializer
    pagination_class = pagination.LimitOffsetPagination


class Arrivals(Stock):
    pagination_class = pagination.CursorPagination


class Manuals(viewsets.ModelViewSet):
    queryset = Manual.objects.all()
    serializer_class = ManualSerializer

    @extend_schema(responses={(200, "application/pdf"): OpenApiTypes.BINARY})
    @action(detail=True)
    def download(self, request: Request, pk: str) -> FileResponse:
        return FileResponse(self.get_object().file, content_type="application/pdf")


def create_tables() -> None:
    with connection.schema_editor() as editor:
        for model in (Product, Manual):
            editor.create_model(model)


router = routers.SimpleRouter()
router.register("products", Products)
router.register("manuals", Manuals)
router.register("stock", Stock, basename="stock")
router.register("arrivals", Arrivals, basename="arrivals")
urlpatterns = [path("schema", SpectacularAPIView.as_view()), path("staff/", include("django_staff")), *router.urls]
