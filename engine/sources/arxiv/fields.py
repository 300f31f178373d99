"""Gather arXiv's categories into a few broad fields."""

from collections.abc import Iterable

CATEGORIES = tuple(
    """astro-ph astro-ph.CO astro-ph.EP astro-ph.GA astro-ph.HE astro-ph.IM astro-ph.SR cond-mat
    cond-mat.dis-nn cond-mat.mes-hall cond-mat.mtrl-sci cond-mat.other cond-mat.quant-gas
    cond-mat.soft cond-mat.stat-mech cond-mat.str-el cond-mat.supr-con cs.AI cs.AR cs.CC cs.CE cs.CG
    cs.CL cs.CR cs.CV cs.CY cs.DB cs.DC cs.DL cs.DM cs.DS cs.ET cs.FL cs.GL cs.GR cs.GT cs.HC cs.IR
    cs.IT cs.LG cs.LO cs.MA cs.MM cs.MS cs.NE cs.NI cs.OH cs.OS cs.PF cs.PL cs.RO cs.SC cs.SD cs.SE
    cs.SI econ.EM econ.GN econ.TH eess.AS eess.IV eess.SP eess.SY gr-qc hep-ex hep-lat hep-ph hep-th
    math-ph math.AC math.AG math.AP math.AT math.CA math.CO math.CT math.CV math.DG math.DS math.FA
    math.GM math.GN math.GR math.GT math.HO math.KT math.LO math.MG math.NA math.NT math.OA math.OC
    math.PR math.QA math.RA math.RT math.SG math.SP math.ST nlin.AO nlin.CD nlin.CG nlin.PS nlin.SI
    nucl-ex nucl-th physics.acc-ph physics.ao-ph physics.app-ph physics.atm-clus physics.atom-ph
    physics.bio-ph physics.chem-ph physics.class-ph physics.comp-ph physics.data-an physics.ed-ph
    physics.flu-dyn physics.gen-ph physics.geo-ph physics.hist-ph physics.ins-det physics.med-ph
    physics.optics physics.plasm-ph physics.pop-ph physics.soc-ph physics.space-ph q-bio.BM q-bio.CB
    q-bio.GN q-bio.MN q-bio.NC q-bio.OT q-bio.PE q-bio.QM q-bio.SC q-bio.TO q-fin.CP q-fin.GN
    q-fin.MF q-fin.PM q-fin.PR q-fin.RM q-fin.ST q-fin.TR quant-ph stat.AP stat.CO stat.ME stat.ML
    stat.OT
    """.split()
)
"""A paper's primary category is one of these.

They include two archives from before their split, and no aliases.
"""
ALIASES = {
    **{"cs.NA": "math.NA", "cs.SY": "eess.SY", "math.IT": "cs.IT"},
    **{"math.MP": "math-ph", "q-fin.EC": "econ.GN", "stat.TH": "math.ST"},
}
_ARCHIVES = {
    "Astronomy": "astro-ph",
    "Biology": "q-bio",
    "Computer science": "cs eess",
    "Economics and finance": "econ q-fin",
    "Mathematics": "math math-ph",
    "Physics": "physics cond-mat quant-ph gr-qc nlin hep-th hep-ph hep-ex hep-lat nucl-th nucl-ex",
    "Statistics": "stat",
}
_FIELDS = {archive: field for field, names in _ARCHIVES.items() for archive in names.split()}


def canonical(categories: Iterable[str]) -> str:
    """Write categories with spaces between them, each once, and none under an alias."""
    return " ".join(dict.fromkeys(ALIASES.get(name, name) for name in categories))


def field(categories: str) -> str:
    return _FIELDS.get(categories.partition(" ")[0].partition(".")[0], "Other")
