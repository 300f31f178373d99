def key_paths(value, path=""):
    """Every key in some JSON, as "models.blend.by_gap[].gap"."""
    if isinstance(value, list):
        return {found for each in value for found in key_paths(each, f"{path}[]")}
    if isinstance(value, dict):
        return {found for key in value for found in key_paths(value[key], f"{path}.{key}")}
    return {path.lstrip(".")}
