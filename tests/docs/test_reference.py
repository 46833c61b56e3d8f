from docs import write_theorems


def test_the_theorem_reference_is_up_to_date():
    assert write_theorems.PAGE.read_text("utf-8") == write_theorems.page()
