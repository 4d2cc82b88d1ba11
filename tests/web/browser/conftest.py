import shutil

import pytest

from tests.app.conftest import folder, no_real_devices, no_real_service, profile, switch_on  # noqa: F401
from tests.needs import need
from tests.web.browser.devices import BrowserDevices, chromium


@pytest.fixture(scope="module")
def browser():
    program = need(shutil.which("chromium"), "chromium")
    with chromium(program) as launched:
        yield launched


@pytest.fixture
def devices(browser):
    """Gives `BrowserDevices` for a kiosk. Any error in a page, or fetch from elsewhere, fails the test."""
    made = []

    def connect(web, step):
        made.append(BrowserDevices(browser, web, step))
        return made[-1]

    yield connect
    for each in made:
        each.close()
        assert each.faults == []
