import msgspec
import pytest

from domain.model.rulings import Ruling
from tests.support.table import parsed


@pytest.mark.parametrize("blank", [" ", "\n\t", "\u3000"])
def test_a_reason_of_nothing_but_space_is_no_reason(blank):
    assert parsed({"reason": f"{blank}Cocked die"}, Ruling).reason == f"{blank}Cocked die"
    with pytest.raises(msgspec.ValidationError):
        parsed({"reason": blank}, Ruling)
