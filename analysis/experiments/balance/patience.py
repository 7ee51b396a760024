"""When a stage of the search gives up."""

MOST_FRUITLESS = 2


class Patience:
    """A step may miss a gain by luck, so it takes several in a row that find nothing."""

    def __init__(self) -> None:
        self.fruitless = 0

    def note_step(self, *, is_better: bool, found_new_fault: bool) -> None:
        """A fault in another variant or claim changes the aim, so the count starts again."""
        self.fruitless = 0 if is_better or found_new_fault else self.fruitless + 1

    @property
    def is_spent(self) -> bool:
        return self.fruitless >= MOST_FRUITLESS
