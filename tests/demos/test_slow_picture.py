"""The same-picture check of the one demo that is too slow for the quick tests."""

from tests.demos import test_same_picture


class SlowPicture(test_same_picture.SamePicture):
    def demos(self):
        return [test_same_picture.SLOW_DEMO]

    def test_the_scores_pictures_are_the_references_whatever_the_options_show(self):
        plain = {"strategy": "reference"}
        hashes = set()
        for options in plain, {"size": "31x17", "msaa": 4, "eye": "9,9,9", "shading": "unlit"}:
            score = test_same_picture.run(test_same_picture.SLOW_DEMO, **options)["score"]
            self.assertTrue(score["verified"] and score["score"] > 0 and not score["steady"])
            hashes.add(score["hash"])
        self.assertEqual(len(hashes), 1)
