"""The positions that the tests play on."""

from judge.games.diplomacy import adjudicate, load, start


def by_power(text):
    """`France: A PAR, F BRE; Italy: A ROM`"""
    pairs = (part.split(":") for part in text.split(";") if part.strip())
    return {power.strip(): [item.strip() for item in items.split(",") if item.strip()] for power, items in pairs}


def position(phase, units, centers=None):
    return load({"phase": phase, "units": by_power(units), "centers": by_power(centers) if centers else None})


def played(before, orders):
    return adjudicate(before, by_power(orders)).position


POSITIONS = {
    "opening": start(),
    "middle": position(
        "F1904M",
        "England: F NTH, F ENG, F NAO, A YOR, A WAL, F NWY; France: A PAR, A MAR, A GAS, A PIC, F POR, F WES;"
        "Germany: A BUR, A MUN, A KIE, F HOL, F SWE; Italy: F ION, F NAP, A TUN, A TYR, A VEN;"
        "Austria: A TRI, A SER, A GAL, F ALB; Russia: F STP/SC, A UKR, A WAR, F RUM;"
        "Turkey: F AEG, F CON, A SMY, A BUL",
    ),
    "retreat": played(
        position(
            "S1903M",
            "Austria: A VIE, F TRI; Russia: A GAL, A BOH; Italy: A VEN, F ADR, F MAO; France: F BRE, F ENG",
        ),
        "Russia: A GAL - VIE, A BOH S A GAL - VIE; Italy: A VEN - TRI, F ADR S A VEN - TRI;"
        "France: F BRE - MAO, F ENG S F BRE - MAO",
    ),
    "winter": position(
        "W1903A",
        "England: F NTH, A NWY, F BEL; Germany: A RUH, A HOL, F DEN; Russia: A UKR, F RUM, A MOS;"
        "Italy: A VEN, A PIE, F ION, F TYS, A TUN",
        "England: LON, EDI, LVP, NWY, BEL; Germany: BER, KIE, MUN, HOL; Russia: MOS, STP, SEV, WAR, RUM;"
        "Italy: ROM, NAP, TUN",
    ),
}
