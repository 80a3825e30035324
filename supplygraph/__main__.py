from supplygraph.cli import main

main(prog_name="supplygraph")
