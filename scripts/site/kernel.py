"""Compiles the kernel's Numba source to WebAssembly: python -m scripts.site.kernel FILE

It runs in a process of its own, since Numba reads its settings once, as it is imported.
"""

import os
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

_TRIPLE = "wasm32-unknown-unknown"


def main(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # For no processor in particular, and with an empty cache, since cached code can't be looked at.
        os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_CACHE_DIR=folder)
        from jackrow import Game
        from jackrow.analysis import analyse, playouts
        from jackrow.site.kernel import ENTRIES

        view = Game(seed=1).view(0)
        analyse(view, effort=0), playouts(view, 1, "hard")  # Numba compiles for the arguments that it meets.
        objects = []
        for module, name in ENTRIES.items():
            objects.append(file := Path(folder, f"{name}.o"))
            file.write_bytes(_compile(getattr(import_module(module), name), name))
        exports = [f"--export={name}" for name in (*ENTRIES.values(), "__heap_base")]
        options = [
            "--no-entry",
            "--allow-undefined",
            "--strip-all",
            "--stack-first",
            "-z",
            "stack-size=1048576",
        ]
        subprocess.run(["wasm-ld", *options, *exports, *objects, "-o", target], check=True)


def _compile(entry: Any, name: str) -> bytes:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features="+simd128,+bulk-memory", opt=3, codemodel="default"
    )
    ((signature, compiled),) = entry.overloads.items()
    text = re.sub(r"^target (triple|datalayout) = .*", "", entry.inspect_llvm(signature), flags=re.MULTILINE)
    inner = llvm.parse_assembly(text).get_function(compiled.fndesc.mangled_name)
    module = llvm.parse_assembly(
        text + _wrapper(name, inner.name, [str(each.type) for each in inner.arguments])
    )
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != name:
            each.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _wrapper(name: str, inner: str, kinds: list[str]) -> str:
    """A function that reads the entry's arguments from memory, as jackrow/site/kernel.py lays them out."""
    loads = "".join(
        f"  %at{number} = getelementptr i64, ptr %arguments, i32 {number}\n"
        f"  %a{number} = load {kind}, ptr %at{number}\n"
        for number, kind in enumerate(kinds)
    )
    passed = ", ".join(f"{kind} %a{number}" for number, kind in enumerate(kinds))
    call = f'  %status = call i32 @"{inner}"({passed})\n'
    return f"\ndefine i32 @{name}(ptr %arguments) {{\n{loads}{call}  ret i32 %status\n}}\n"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
