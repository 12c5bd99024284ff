"""Reads which module imports which, from the text of C, C++, assembly and Python files.

A module is a path without its suffix, so x.c and x.h are one. A module imports another when it

- includes or imports one of that module's files;
- uses a function that the other defines, whichever header declares it; or
- has a source file, and its header declares a function that the other defines.

A header with no source file, such as core/platform.h, is an interface. Its callers import the
modules that implement it, and the header itself does not.
"""

import ast
import posixpath
import re
from collections import defaultdict, deque
from pathlib import PurePosixPath

HEADERS = {".h", ".hpp", ".inc"}
SOURCES = {".c", ".cpp", ".S"}
SUFFIXES = HEADERS | SOURCES | {".py"}

COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'""", re.S)
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)', re.M)

# clang-format starts these, and nothing inside a function, in the first column.
FUNCTION = re.compile(r"^(?!typedef)(\w[^;{}=#]*?\))\s*([;{])", re.M)
ATTRIBUTE = re.compile(r"__attribute__\s*\(\(.*?\)\)|\b[A-Z][A-Z_]*\([^()]*\)")
NAME_BUT_NO_MEMBER = re.compile(r"(?<![\w.])(?<!->)[A-Za-z_]\w*")


def module_of(path):
    return posixpath.splitext(path)[0]


class CFile:
    """The names of the functions that a file declares, defines and uses."""

    def __init__(self, path, text):
        self.includes = INCLUDE.findall(text)
        self.declared, self.defined, self.private = set(), set(), set()
        code = COMMENT_OR_STRING.sub(" ", text)
        if path.endswith(".S"):
            self.used = self.declared = set(re.findall(r"\b(?:call|jmp)\s+(\w+)", code))
        else:
            self.used = set(NAME_BUT_NO_MEMBER.findall(FUNCTION.sub(self._take_function, code)))

    def _take_function(self, match):
        head, end = match.groups()
        name = re.search(r"(\w+)\s*\(", ATTRIBUTE.sub(" ", head))
        if not name:
            return match[0]
        if re.search(r"\bstatic\b", head):
            self.private.add(name[1])
        else:
            (self.declared if end == ";" else self.defined).add(name[1])
        return end


def find_included(path, bracket, name, paths):
    """Beside the file, or else under the root or a folder named `include`. Nothing: a library's."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
    if bracket == '"' and beside in paths:
        return [beside]
    if found := [other for other in paths if other == name or other.endswith("/include/" + name)]:
        return found
    # A part of the project may put one of its own folders on the include path.
    above = (str(folder / name) for folder in PurePosixPath(path).parents)
    return [other for other in above if other in paths][:1] if bracket == '"' else []


def reachable(start, graph):
    found, waiting = {start}, [start]
    while waiting:
        fresh = set(graph[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return found


def c_imports(texts):
    files = {path: CFile(path, text) for path, text in texts.items()}
    sources = [path for path in files if posixpath.splitext(path)[1] in SOURCES]
    has_source = set(map(module_of, sources))
    includes = {
        path: [found for include in file.includes for found in find_included(path, *include, files)]
        for path, file in files.items()
    }
    definers = defaultdict(list)
    for path in sources:
        for name in files[path].defined:
            definers[name].append(path)

    for path, file in files.items():
        for included in includes[path]:
            yield path, included, f"includes {included}"
        visible = set().union(*(files[seen].declared for seen in reachable(path, includes)))
        used = (file.used & visible) - file.private - file.defined
        promised = file.declared if module_of(path) in has_source else set()
        for name in sorted(used | promised):
            # A test may stand in for a function, but no other module is built against that.
            real = [other for other in definers[name] if not other.startswith("tests/")]
            if module_of(path) not in map(module_of, definers[name]):
                for other in real or definers[name]:
                    yield path, other, f"{'uses' if name in used else 'declares'} {name} of {other}"


def python_imports(texts):
    def file_of(parts):
        stem = "/".join(parts)
        return next((path for path in (stem + ".py", stem + "/__init__.py") if path in texts), None)

    for path, text in texts.items():
        package = path.split("/")[:-1]
        for node in ast.walk(ast.parse(text, path)):
            if not isinstance(node, (ast.Import, ast.ImportFrom)):
                continue
            start, level = [], getattr(node, "level", 0)
            if getattr(node, "module", None):
                start = node.module.split(".")
            for root in [package[:len(package) + 1 - level]] if level else [[], package]:
                for alias in node.names:
                    # `from a import b` names either a module in a, or something that a defines.
                    other = file_of(root + start + alias.name.split("."))
                    if not other and isinstance(node, ast.ImportFrom):
                        other = file_of(root + start)
                    if other:
                        yield path, other, f"imports {other}"


def import_graph(texts):
    """From each file's path and text to {module: {imported module: the reason in words}}."""
    python = {path: text for path, text in texts.items() if path.endswith(".py")}
    others = {path: text for path, text in texts.items() if path not in python}
    graph = defaultdict(dict)
    for path, other, reason in c_imports(others):
        if module_of(path) != module_of(other):
            graph[module_of(path)].setdefault(module_of(other), f"{path} {reason}")
    for path, other, reason in python_imports(python):
        graph[path].setdefault(other, f"{path} {reason}")
    return graph


def shortest_circle(start, graph):
    waiting, seen = deque([[start]]), set()
    while waiting:
        route = waiting.popleft()
        if start in graph[route[-1]]:
            return route
        for module in sorted(graph[route[-1]].keys() - seen):
            seen.add(module)
            waiting.append(route + [module])
    return []


def circles(texts):
    """A circle through every module that lies on one, each as the reasons for its steps."""
    graph = import_graph(texts)
    found, shown = [], set()
    for module in sorted(graph):
        if module not in shown and (route := shortest_circle(module, graph)):
            shown.update(route)
            found.append([graph[a][b] for a, b in zip(route, route[1:] + route[:1])])
    return found
