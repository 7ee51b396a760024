from evenhand.cli.main import main

main()
