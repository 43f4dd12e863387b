"""The ways in which a key can name a unit, and how each unit is written."""


def _by_lower_case(units: str) -> dict[str, str]:
    return {unit.lower(): unit for unit in units.split()}


# These mean the same wherever they stand in a name.
SYMBOLS = {
    **_by_lower_case("kWh MWh GWh Wh kW kWp kVA MVA kV mAh Hz kHz MHz GHz kPa MPa hPa kN kJ MJ"),
    **_by_lower_case("dB dBm dBi mmHg inHg GiB MiB TiB Mbps Gbps mSv mGy mEq"),
}
UNITS = {
    **SYMBOLS,
    **_by_lower_case("kg mg g lb lbs oz mcg ng km cm mm m ft yd mi ml L dL hL gal mmol bytes ha"),
    **_by_lower_case("ms ns mph mpg kcal bpm rpm psi mbar ppm ppb ppt lux gsm cfm gpm"),
    **_by_lower_case("fpm fps kbps"),
    **_by_lower_case("MW GW GB MB kB TB kA mV NTU IU BTU LUFS days weeks months years acres"),
    **dict.fromkeys(("percent", "percentage", "pct"), "%"),
    **dict.fromkeys(("minutes", "mins"), "min"),
    **dict.fromkeys(("seconds", "secs", "sec"), "s"),
    **dict.fromkeys(("hours", "hrs"), "h"),
    **dict.fromkeys(("kt", "kts", "knots"), "kt"),
    **dict.fromkeys(("kph", "kmh", "kmph"), "km/h"),
    **dict.fromkeys(("meters", "metres"), "m"),
    **dict.fromkeys(("liters", "litres"), "L"),
    **dict.fromkeys(("um", "microns"), "µm"),
    **dict.fromkeys(("ohm", "ohms"), "Ω"),
    **dict.fromkeys(("sqm", "m2"), "m²"),
    **dict.fromkeys(("cbm", "m3"), "m³"),
    **dict.fromkeys(("celsius", "degc"), "°C"),
    **dict.fromkeys(("fahrenheit", "degf"), "°F"),
    **{"ug": "µg", "ul": "µL", "umol": "µmol", "km2": "km²", "cm2": "cm²", "mm2": "mm²"},
    **{"miles": "mi", "grams": "g", "tonnes": "t", "feet": "ft", "inches": "in", "sqft": "sq ft"},
    **{"hectares": "ha", "gallons": "gal", "volts": "V", "amps": "A", "watts": "W", "deg": "°"},
    **{"lps": "L/s", "lpm": "L/min", "lph": "L/h", "mps": "m/s", "mgl": "mg/L", "mgdl": "mg/dL"},
    **{"m3s": "m³/s", "m3h": "m³/h", "m3d": "m³/day", "yrs": "years"},
}
# A key's capitals break each of these into several words.
BROKEN_UNITS = {
    **{name: unit for name, unit in UNITS.items() if name in SYMBOLS or name[:3] == "deg"},
    **{"cmh2o": "cmH₂O", "dbhl": "dB HL", "dbspl": "dB SPL", "dba": "dB(A)", "floz": "fl oz"},
}
# What may stand below the line of a compound unit, such as mm/s or kg/ha.
DIVISORS = {
    **{name: UNITS[name] for name in ("l", "dl", "ml", "kg", "g", "ha", "m", "km", "m2", "m3")},
    **{name: UNITS[name] for name in ("cm", "ul", "sqm", "sqft", "kwh", "mwh", "gal", "sec")},
    **{"s": "s", "min": "min", "h": "h", "hr": "h", "hour": "h", "day": "day", "acre": "acre"},
    **{"yr": "year", "mm2": "mm²", "cm2": "cm²", "cm3": "cm³", "ft3": "ft³"},
}
# These are units only above such a line, as in t/ha.
DIVIDENDS = {"t": "t", "w": "W", "units": "units"}
# In a torque, two units are multiplied.
TORQUES = {"kn m": "kN·m", "n m": "N·m", "ft lb": "ft·lb", "lb ft": "lb·ft", "in lb": "in·lb"}
_HEAT = "temp|temperature|high|low|min|max|feels|current|target|setpoint|oil|water|air|ambient|oven"
_LENGTHS_OF_TIME = "duration|elapsed|wait|runtime|downtime|timeout|eta"
# After one of these, `min` is a minimum if a `max` stands beside it.
TIMED = (
    "time|delay|dwell|interval|headway|waiting|waited|late|overdue|travel|walk|drive|journey|prep"
    "|cook|bake|soak|rest|break|turnaround|layover|idle|setup|changeover"
)
_PERIODS = f"{_LENGTHS_OF_TIME}|{TIMED}"
# These are units only after a word that says what is measured. The first that fits is taken.
BY_SUBJECT = {
    "c": [(f"{_HEAT}|bearing|coolant|core|inlet|outlet|supply|return|dew|probe|at", "°C")],
    "f": [(_HEAT, "°F")],
    "s": [(f"{_PERIODS}|age|period", "s")],
    "h": [(_PERIODS, "h")],
    "min": [(_LENGTHS_OF_TIME, "min")],
    "v": [("voltage|battery|supply", "V")],
    "a": [("current|amperage", "A")],
    "ma": [("current|leakage|rcd", "mA")],
    "w": [("power|output|draw", "W")],
    "t": [("weight|mass|load|payload|tonnage|cargo|capacity|deadweight|tare|swl", "t")],
    "in": [("length|width|height|depth|diameter|thickness|rainfall|snowfall", "in")],
    "bar": [("pressure|boost|suction|discharge|dp|inlet|outlet", "bar")],
    "pa": [("pressure|dp|q|static|stress", "Pa")],
    "degrees": [("angle|heading|bearing|elevation|azimuth|slope|pitch|flexion|rotation", "°")],
    "nm": [("torque", "N·m"), ("wavelength", "nm"), ("visibility|distance|range|leg", "NM")],
    "hp": [("engine|motor|power|pump|outboard|tractor|rated|brake|shaft", "hp")],
    "mw": [("laser|optical|tx|rf", "mW")],
    "ul": [("alt|ast|alp|ggt|ck|ldh|amylase|lipase", "U/L")],
    "mohms": [("insulation", "MΩ")],
    "mod": [("level|elevation|invert", "mOD")],
}
