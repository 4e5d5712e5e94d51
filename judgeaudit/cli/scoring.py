from judgeaudit.cli.options import new_app

app = new_app()
