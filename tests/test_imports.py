"""import-linter looks for circles among packages. This also finds those through an `__init__.py`."""

import grimp
import networkx


def test_no_file_imports_itself_by_way_of_others():
    graph = grimp.build_graph("ai", "game", "levels", "userinput", "znutar", cache_dir=None)
    imports = networkx.DiGraph({module: graph.find_modules_directly_imported_by(module) for module in graph.modules})
    assert [group for group in networkx.strongly_connected_components(imports) if len(group) > 1] == []
