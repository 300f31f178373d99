"""These are all the words inside the figures. A story or a talk may put its own in their place."""

BY_FIGURE = {
    "drift": {
        "alt": "Words placed along the scale, each where it is most typical: {examples}.",
    },
    "pair": {
        "alt": "Two {items} to choose between, over a scale with the model's guess for each.",
        "pick": "Pick this one",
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
        "rest": "All other words",
        "guess": "The guess",
        "truth": "Truth",
        "whole": "Steps are in {unit}. From {average}, they lead to {guess}. The truth is {truth}.",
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
        "word": "It counts “{word}” as {near} {unit}, where {other} counts it as {far}.",
        "up": "pulls toward {comparative}",
        "down": "pulls the other way",
        "case": "{name} wins",
        "keywords": "Keywords only",
    },
    "lookalikes": {
        "alt": "One {item}, the training {items} that share its rare phrases, and the guess that "
        "they give, beside those of another model and of the blend.",
        "found": "The training {items} that count most",
        "shares": "shares {phrases}.",
        "weight": "{share} of the guess",
        "truth": "Truth {truth}",
        "guesses": "{name}: {guess}",
        "closer": "Here {name} is closer: off by {near} {unit}, against {far}.",
        "case": "{name} wins",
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
        "working": "{gap} ÷ (√2 × {sigma}) = {widths} widths, and Φ({widths}) is {chance}.",
        "misses": "The curve misses the dots by {misfit} percentage points on average.",
        "guesses": "Where each guess may fall",
        "first": "one {item}",
        "second": "the {comparative} one",
        "difference": "Second guess minus first",
        "wider": "wider",
        "right": "right order",
        "wrong": "wrong",
        "curve": "Pairs right, by gap",
        "x": "Gap Δ ({unit})",
        "measured": "measured",
        "formula": "the formula",
        "gap": "Δ, the true gap",
        "sigma": "σ, the noise in a guess",
        "amount": "{value} {unit}",
        "model": "Back to the model's σ",
        "yours": "you",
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
        "alike": "How alike their errors are, from 0 to 1",
        "worse": "Size of B's errors, against A's",
        "gains": "The best mix is {a} A and {b} B. Its typical error is {gain} smaller than A's.",
        "futile": "No mix does noticeably better than A alone.",
    },
    "mixes": {
        "alt": "Pairs right for every mix of two models. The gain in points: {gains}.",
        "y": "Test pairs right",
        "gain": "Gain (points)",
        "alike": "Errors alike (0 to 1)",
        "apart": "Better model's lead (points)",
        "mix": "Mix",
        "says": "This mix gets {accuracy} of pairs right.",
        "luck": "* may be luck",
    },
    "teacher": {
        "alt": "One {item} of {truth} finds {count} like it. The teacher makes a guess for "
        "each, and the filter keeps {kept}.",
        "query": "One {item} with a real label: {truth}",
        "found": "Similar {items} with no label, and the teacher's guesses",
        "label": "Real label: {truth}",
        "kept": "✓ guess {guess}: kept",
        "dropped": "✗ guess {guess}: dropped",
        "tolerance": "How much the filter lets through",
        "amount": "± {value} {unit}",
        "show": "Show the hidden truth",
        "truth": "truly {truth}",
        "says": "The student gets {kept} of these {count} as extra examples, each with the "
        "teacher's guess for its label.",
        "kept_off": "The kept guesses are {value} {unit} off on average.",
        "dropped_off": "The dropped ones are {value} off.",
        "keywords": "Keywords only",
    },
    "bars": {
        "alt": "{summary}.",
        "accuracy": "Test pairs right. Bars start at a coin's 50%.",
        "points": "Gain in points: more pairs right in a hundred.",
        "rmse": "Fall in the typical error (RMSE).",
        "whiskers": "Whiskers show how far luck could move a bar (95% interval).",
    },
    "luck": {
        "alt": "Of {tries} models that guess at random, the best gets {best} on the {items} used "
        "to pick it, and {fresh} on fresh ones.",
        "says": "The best of {tries} gets {best} on the {items} used to pick it, and {fresh} on "
        "fresh ones.",
        "choosing": "On the {few} {items} used to pick a winner",
        "fresh": "On {many} fresh {items}",
        "x": "Pairs right",
        "coin": "a coin",
        "tries": "Random models tried",
    },
    "gaps": {"alt": "{summary}", "x": "Gap Δ ({unit})", "y": "Pairs right"},
    "hall": {
        "alt": "How often the room and the model were right, by the gap of each pair.",
        "x": "Gap Δ ({unit})",
        "y": "Pairs right",
    },
    "slider": {
        "alt": "The best mix is {best}.",
        "truth": "True {quantity}",
        "guess": "Guess",
        "x": "From {first} to {second}",
        "y": "Tuning pairs right",
        "share": "Share of {second}",
    },
    "words": {
        "alt": "“{first}” moves a guess by {back} {unit}, and “{last}” by {on}.",
        "x": "Moves the guess by ({unit})",
    },
    "network": {"alt": "Each word's vector is mixed with all others."},
    "texts": {"alt": "{count} unseen {items}, from {range}."},
    "crossings": {
        "alt": "{guesses} guesses answer all {pairs} pairs of these {items}. Each crossing is a "
        "pair in the wrong order: {wrong} of the {pairs}.",
    },
    "trends": {"alt": "Mean {quantity} of use: {examples}."},
    "errors": {
        "alt": "Their errors correlate at {own}. The further that is below 1, the more of them "
        "cancel in a blend.",
    },
    "sureness": {"alt": "{summary}"},
}
"""These words travel with each figure to the browser. "alt" sums the figure up."""
IN_PYTHON = {
    "alike.all": "All pairs",
    "alike.category": "Within one category",
    "alike.era": "Within {range}",
    "gaps.model": "{name}, σ = {sigma}",
    "gaps.blend": "The blend",
    "gaps.rises": "{name} is right {at_first} of the time at a gap of {narrow} {unit}, and at "
    "least {at_last} at {wide} {unit}.",
    "gaps.flat": "Within their intervals, these {items} cannot show that a wider gap is easier.",
    "texts.y": "Test {items}",
    "crossings.truth": "True {quantity}",
    "crossings.guess": "Guess",
    "trends.y": "Use, as a share of its peak",
    "trends.example": "“{term}” {mean}",
    "errors.axis": "{name}: own error ({unit})",
    "errors.same": "the same error",
    "sureness.x": "How sure the blend says it is",
    "sureness.y": "Test pairs right",
    "sureness.honest": "as sure as it should be",
    "sureness.differ": "On the average pair, the blend misjudges its own chance by {points} "
    "percentage points.",
    "sureness.vague": "With whiskers this long, that may well be chance.",
}
"""Python puts these words into a drawing, such as the name of a bar."""
WORDS = {
    f"{kind}.{name}": text for kind, words in BY_FIGURE.items() for name, text in words.items()
} | IN_PYTHON
