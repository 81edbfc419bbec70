from playground.charts.style import class_style, class_styles


def colours(*names):
    return [tuple(bytes.fromhex(style.colour[1:])) for style in class_styles(names)]


def test_a_class_named_after_a_colour_has_it():
    for channel, colour in enumerate(colours("Red", " green", "BLUE")):
        assert colour[channel] == max(colour)


def test_no_other_class_takes_a_named_colour():
    assert len(set(colours("A", "Blue", "B", "Orange", "C"))) == 5


def test_twenty_classes_have_twenty_colours_and_the_usual_order():
    styles = class_styles(range(20))
    assert len({style.colour for style in styles}) == 20
    assert styles == [class_style(number) for number in range(20)]
