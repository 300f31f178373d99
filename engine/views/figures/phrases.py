"""All the words inside the live figures. A story or a talk may put its own in their place."""

_BY_FIGURE = {
    "drift": {
        "alt": "Words placed along the scale, each where it is most typical: {examples}.",
    },
    "pair": {
        "alt": "Two {items} to choose between, over a scale with the model's guess for each.",
        "pick": "This one is {comparative}",
        "yours": "Your pick",
        "guesses": "The model's guesses",
        "truths": "The truth",
        "open": "The model has made one guess for each: {low} and {high}. But which is which?",
        "you_right": "You are right: {side} is {comparative}.",
        "you_wrong": "Not this time: {side} is {comparative}.",
        "model_right": "The model's guesses are off by {a} and {b} {unit}, and in the right order.",
        "model_wrong": "The model's guesses are off by {a} and {b} {unit}, and in the wrong order.",
        "another": "Another pair",
        "keywords": "Keywords only",
    },
    "waterfall": {
        "alt": "A waterfall from the average {quantity}, {average}, through the steps of a text's "
        "strongest words to the guess, {guess}.",
        "average": "The average",
        "rest": "Everything else",
        "guess": "The guess",
        "truth": "Truth",
        "whole": "The steps add up to {guess}. The truth is {truth}.",
        "struck": "Without {words}, the guess moves from {before} to {guess}.",
        "strike": "Strike out {word}",
        "another": "Another {item}",
        "keywords": "Keywords only",
    },
    "readers": {
        "alt": "One {item}, tinted by how far each word moves each of two models' guesses.",
        "guesses": "{name} guesses {guess}",
        "truth": "Truth {truth}",
        "closer": "Here {name} is closer: off by {near} {unit}, against {far}.",
        "up": "makes it {comparative}",
        "down": "does the opposite",
        "case": "{name} closer",
        "keywords": "Keywords only",
    },
    "cloud": {
        "alt": "Each dot is a test {item}. The guesses are {mae} {unit} off on average, and put "
        "{accuracy} of pairs in order.",
        "x": "True {quantity}",
        "y": "Guess",
        "perfect": "a perfect model",
        "typical": "typical guess",
        "stretch": "Stretch every guess",
        "error": "Average error",
        "right": "Pairs right",
        "amount": "{value} {unit}",
    },
    "bells": {
        "alt": "With noise σ = {sigma} and a gap of Δ = {gap} {unit}, two guesses come out in the "
        "right order {chance} of the time.",
        "says": "With noise σ = {sigma} and a gap of Δ = {gap} {unit}, two guesses come out in "
        "the right order {chance} of the time.",
        "misses": "The curve misses the dots by {misfit} percentage points on average.",
        "guesses": "Where each guess may fall",
        "first": "one {item}",
        "second": "the {comparative} one",
        "difference": "Second guess minus first",
        "right": "right order",
        "wrong": "wrong",
        "curve": "Pairs right, by gap",
        "x": "Gap Δ ({unit})",
        "measured": "measured",
        "formula": "Φ(Δ / √2σ)",
        "gap": "Δ, the true gap",
        "sigma": "σ, the noise in a guess",
        "amount": "{value} {unit}",
        "model": "{name}: σ = {value}",
        "you": "You: σ = {value}",
    },
    "cancel": {
        "alt": "Made-up errors of two models, and of their blend, which lies between them. The "
        "less alike the two are, the smaller its errors.",
        "first": "Model A",
        "second": "Model B",
        "blend": "Blend",
        "high": "too high",
        "low": "too low",
        "each": "Errors on {count} made-up {items}",
        "typical": "Typical error",
        "alike": "How alike their errors are",
        "worse": "B's errors, against A's",
        "gains": "The best mix is {a} A and {b} B. Its typical error is {gain} smaller than A's.",
        "futile": "No mix does noticeably better than A alone.",
    },
    "mixes": {
        "alt": "Pairs right for every mix of two models. The gain in points: {gains}.",
        "y": "Test pairs right",
        "gain": "Gain (points)",
        "alike": "Errors alike",
        "apart": "Skill gap (points)",
        "mix": "Move through the mixes",
        "says": "{mix} gets {accuracy} of pairs right.",
        "luck": "* may be luck",
    },
    "teacher": {
        "alt": "One {item} of {truth} finds {count} like it. The teacher makes a guess for "
        "each, and the filter keeps {kept}.",
        "query": "One {item} with a real label: {truth}",
        "found": "Similar {items} with no label",
        "labels": "The teacher's guess",
        "kept": "kept",
        "dropped": "dropped",
        "tolerance": "How much the filter lets through",
        "amount": "± {value} {unit}",
        "show": "Show the hidden truth",
        "truth": "truly {truth}",
        "says": "The student gets {kept} of these {count} as extra examples, each with the "
        "teacher's guess for its label.",
        "keywords": "Keywords only",
    },
    "bars": {
        "alt": "{summary}. Whiskers are 95% intervals.",
        "accuracy": "Test pairs right, from a coin's 50%. Whiskers are 95% intervals.",
        "points": "Gain in pairs right, in points. Whiskers are 95% intervals.",
        "rmse": "Fall in the typical error (RMSE). Whiskers are 95% intervals.",
    },
    "luck": {
        "alt": "Of {tries} models that guess at random, the best gets {best} on the {items} that "
        "chose it, and {fresh} on fresh ones.",
        "says": "The best of {tries} gets {best} on the {items} that chose it, and {fresh} on "
        "fresh ones.",
        "choosing": "On the {few} {items} used to choose",
        "fresh": "On {many} fresh {items}",
        "x": "Pairs right",
        "tries": "Random models tried",
    },
}
WORDS = {
    f"{kind}.{name}": text for kind, words in _BY_FIGURE.items() for name, text in words.items()
}
