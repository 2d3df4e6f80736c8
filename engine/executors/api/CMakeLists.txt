# The interface of an Executor, which carries out launches as jobs on other machines. It is a header alone. An executor
# keeps its state in the catalog, so one object serves all threads.
