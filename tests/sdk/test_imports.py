"""The SDK's modules import one another one way."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_circle_even_for_type_checkers():
    graph = grimp.build_graph("tapage_sdk", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tapage_sdk._methods") < order.index("tapage_sdk._room")
