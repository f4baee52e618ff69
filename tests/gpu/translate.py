"""Usage: translate.py SHADER_FOLDER SOURCE OUTPUT [-DNAME...]

Compiles Vulkan's GLSL or HLSL to SPIR-V, and turns that into OpenGL ES 3.1 for Mesa to run.
"""
import subprocess
import sys


def main(folder: str, source: str, output: str, *defines: str) -> None:
    is_hlsl = source.endswith(".hlsl")
    language = ["-D", "-e", "main", "-Od"] if is_hlsl else ["--glsl-version", "450"]
    subprocess.run(["glslangValidator", "--quiet", "-V", "-S", "vert", *language, *defines,
                    "-I" + folder, source, "-o", output + ".spv"], check=True)
    names = [word for place, name in enumerate(["first", "second", "third", "fourth"])
             for word in ("--rename-interface-variable", "out", str(place), name)]
    subprocess.run(["spirv-cross", "--es", "--version", "310", *names, output + ".spv",
                    "--combined-samplers-inherit-bindings", "--output", output], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
