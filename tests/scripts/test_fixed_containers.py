"""In plain Python, what belongs to the box refuses a change, as the compiler does."""

import pytest

from evenhand.simulate.script.library.labels import FixedDict, FixedList


@pytest.mark.parametrize(("fixed", "what"), [(FixedList([7]), "list"), (FixedDict({0: 7}), "dict")])
def test_a_fixed_list_or_dict_stays_as_it_is_and_says_how_to_copy_it(fixed, what):
    for change in (fixed.clear, lambda: fixed.pop(0), lambda: fixed.__setitem__(0, 8)):
        with pytest.raises(TypeError, match=rf"this {what} cannot be changed.*made with {what}\("):
            change()
    assert fixed[0] == 7
