"""The web app that `relgrams explore` and `relgrams serve` run."""

from contextlib import AbstractContextManager

from starlette.applications import Starlette
from starlette.responses import RedirectResponse
from starlette.routing import Route

from relgrams.serving.downloads import Downloads
from relgrams.serving.guard import Guard
from relgrams.serving.listen import bind, listening
from relgrams.serving.settings import ServeSettings
from relgrams.store.layout import Store


def serving(store: Store, settings: ServeSettings) -> AbstractContextManager[None]:
    """Serve the store's releases for as long as the block runs."""
    downloads = Downloads(store, settings.url)
    home = Route("/", lambda request: RedirectResponse("releases/"))
    app = Guard(Starlette(routes=[*downloads.routes(), home]), settings, challenge=True)
    return listening(app, bind(settings.host, settings.port))
