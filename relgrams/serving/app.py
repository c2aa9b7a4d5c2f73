"""The web app that `relgrams explore` and `relgrams serve` run."""

from contextlib import AbstractContextManager

from starlette.applications import Starlette

from relgrams.explorer.site import Explorer
from relgrams.serving.downloads import Downloads
from relgrams.serving.guard import Guard
from relgrams.serving.listen import bind, listening
from relgrams.settings import Settings
from relgrams.store.layout import Store


def serving(store: Store, settings: Settings) -> AbstractContextManager[None]:
    """Serve the store's releases for as long as the block runs."""
    web = settings.serve
    downloads = Downloads(store, web.url)
    app = Starlette(routes=[*downloads.routes(), *Explorer(downloads, settings).routes()])
    return listening(Guard(app, web, challenge=True), bind(web.host, web.port))
