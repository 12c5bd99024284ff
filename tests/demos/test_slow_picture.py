"""The same-picture check of the one demo that is too slow for the quick tests."""

from tests.demos import test_same_picture


class SlowPicture(test_same_picture.SamePicture):
    def demos(self):
        return [test_same_picture.SLOW_DEMO]
