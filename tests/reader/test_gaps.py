from tests.reader.tables import picture, profile
from vision import Reader
from vision.crops import Pyramid
from vision.gaps import overlooked
from vision.outputs import MARKS
from vision.synthetic import DieStyle, Pose


def test_a_whole_flush_row_is_found_from_its_first_die():
    row = [Pose.lying(DieStyle(), face, 1.01 * place, 0) for place, face in enumerate("6425")]
    pyramid = Pyramid(picture(row))
    first = min(Reader("standard", profile()).sight(pyramid)[0], key=lambda die: die.x)
    assert [MARKS[die.marks.argmax()] for die in overlooked(pyramid, [first], profile())] == list("425")
