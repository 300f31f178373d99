"""Runs a part of `web/` in Node, to hold it equal to the engine."""

import json
import os
import shutil
import subprocess

import pytest

from engine.views.modules import WEB, in_script


def in_node(body, **given):
    """Run the body of an async function. It sees `given`, and `web(name)` imports a module."""
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("No Node on PATH")
    script = f"""import {{ readFileSync }} from "node:fs";
        const given = JSON.parse(readFileSync(0));
        const web = (name) => import("{WEB.as_uri()}/" + name);
        console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
    command = ["node", "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=in_script(given).encode()))
