"""Seeded stand-ins for the published tables, with the structure that the lectures rely on."""

import numpy as np
import pandas as pd


def simulate_covid(weeks: pd.DatetimeIndex, places: list[str], seed: int = 0) -> pd.DataFrame:
    """Three shared waves that reach each place at its own time and strength, plus noise."""
    rng = np.random.default_rng(seed)
    week, count, oregon = np.arange(len(weeks))[:, None], len(places), places.index("OR")
    rate = np.zeros((len(weeks), count))
    for peak, width, height, spread in [(11, 3, 0.08, 0.8), (25, 5, 0.22, 0.6), (44, 4, 1, 0.25)]:
        timing = peak + rng.normal(0, 2, count)
        strength = height * rng.lognormal(0, spread, count)
        timing[oregon], strength[oregon] = peak, height
        rate += strength * np.exp(-0.5 * ((week - timing) / width) ** 2)
    rate += 0.05 * (week > 7)
    size = rng.lognormal(np.log(17_000), 0.9, count)
    size[oregon] = 9_000
    # Places drift apart over the year, so neighbouring weeks are more alike than distant ones.
    drift = np.exp(rng.normal(0, 0.05, rate.shape).cumsum(axis=0))
    cases = rng.poisson(size * rate * drift * rng.lognormal(0, 0.03, rate.shape) + 1)
    return pd.DataFrame(cases, index=weeks, columns=places)


def simulate_pockets(measures: list[str], seed: int = 0) -> pd.DataFrame:
    """Twenty brands of four pairs each. Men's pockets are deeper, and measures move together."""
    rng = np.random.default_rng(seed)
    brand, men = np.repeat(np.arange(20), 4), np.tile([0, 0, 1, 1], 20)

    def variation() -> np.ndarray:
        """Unit noise, much of it shared by a brand or by its men's or women's line."""
        line = rng.normal(size=40)[2 * brand + men]
        return 0.45 * rng.normal(size=20)[brand] + 0.7 * line + 0.55 * rng.normal(size=80)

    depth, width, back_height, back_width = (variation() for _ in range(4))
    # The women's mean, how much more for men, the spread, and the trait that the measure follows.
    recipes = [
        (14.3, 8.8, 2.1, depth),
        (13.2, 4.8, 2.5, 0.3 * depth),
        (6.3, 0.8, 0.9, 0.4 * depth),
        (15.2, 1.2, 1.3, width),
        (12.3, 1.1, 0.9, width),
        (15.1, 0.9, 0.8, back_height),
        (12.6, 0.9, 0.8, back_height),
        (13.3, 0.4, 0.9, back_width),
        (11.7, 0.4, 0.9, back_width),
    ]
    price = rng.lognormal(4.25, 0.5, 20)[brand] * rng.lognormal(0, 0.15, 80)
    sizes = [
        mean + extra * men + spread * (trait + 0.7 * variation()) / (trait.var() + 0.49) ** 0.5
        for mean, extra, spread, trait in recipes
    ]
    # As in the real table, one pair of women's jeans has a pocket as deep as a man's.
    sizes[0][61] = 23
    return pd.DataFrame(
        {
            "brand": [f"Brand {chr(ord('A') + index)}" for index in brand],
            "style": ["skinny", "straight"] * 40,
            "menWomen": np.where(men, "men", "women"),
            "name": [f"Simulated pair {row + 1}" for row in range(80)],
            "fabric": "simulated",
            **dict(zip(measures, np.round([price, *sizes], 1), strict=True)),
            "cutout": rng.random(80) < 0.1,
        }
    )
