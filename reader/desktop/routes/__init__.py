"""The host's routes for the desktop reader. They serve its own page, and are not a public interface."""

from flask import Blueprint

from reader.desktop.files import folder
from reader.desktop.routes.documents import add_documents
from reader.desktop.routes.history import add_history
from reader.desktop.routes.page import add_page
from reader.desktop.shelf import Shelf
from reader.desktop.store import Store
from reader.host.address import Address
from reader.host.loader import Loader

# These need no token. The first two give out only our own code, and the last wants a ticket.
OPEN_ENDPOINTS = ("desktop.page_file", "desktop.reading_file", "desktop.enter")


def desktop_routes(address: Address, loader: Loader) -> Blueprint:
    routes = Blueprint("desktop", __name__)
    store = Store(folder())
    add_page(routes, address, store)
    add_history(routes, store)
    add_documents(routes, Shelf(store), store, loader)
    return routes
