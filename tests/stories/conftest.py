import pytest

from kiosk.rules import HouseRules
from kiosk.simulation.table_rig import TableRig
from kiosk.table.options import Options
from vision.synthetic.virtual import VirtualTable


class Pub(TableRig):
    def rolls(self):
        """What has been scored once everything has happened, as "Ann: 1 2 4"."""
        self.watch(0.5)
        return [f"{player}: {' '.join(sorted(str(roll).split()[1:]))}" for player, roll in self.scored]

    @property
    def state(self):
        return self.table.sitting.state

    @property
    def buttons(self):
        view = self.table.view()
        return view.keep.label, view.stand.label


@pytest.fixture(params=[15, 30], ids="{} fps".format)
def sit_down(request):
    """Ann and Bo sit down at a calibrated table. Every story is told at both frame rates."""

    def sit_down(game="ship", throws="tumbled"):
        options = Options(rules=HouseRules(opening_score=0), throws=throws)
        pub = Pub(VirtualTable(size=(640, 360), fps=request.param), options)
        if game:
            pub.start(game, ["Ann", "Bo"])
        return pub, pub.camera

    return sit_down
