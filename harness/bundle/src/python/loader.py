def _bundle(files: "dict[str, str]") -> None:
    """Lets `import` find these files."""
    import sys
    from importlib.machinery import ModuleSpec, PathFinder

    class Finder:
        def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
            for ending in ("/__init__.py", ".py"):
                file = name.replace(".", "/") + ending
                if file in files:
                    return ModuleSpec(
                        name,
                        self,  # type: ignore[arg-type]
                        origin=file,
                        is_package=ending != ".py",
                    )
            return None

        def create_module(self, spec: ModuleSpec) -> None:
            return None

        def exec_module(self, module: object) -> None:
            names = vars(module)
            file = names["__file__"] = names["__spec__"].origin
            code = compile(files[file][1:], file, "exec", dont_inherit=True)
            exec(code, names)

    place = sys.meta_path.index(PathFinder)
    sys.meta_path.insert(place, Finder())
