"""Writes this folder's workbooks, which hold one stage as three programs save it.

It needs Debian's python3-openpyxl, python3-xlsxwriter and libreoffice-calc-nogui. The tests do not run it.
"""
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl
import xlsxwriter
from openpyxl.styles import Color, PatternFill

HERE = Path(__file__).resolve().parent
# "~" and "." are fills alone. The two cells of "H" are merged, and "f" is a formula.
GRID = ['~~~~~', '~.T.~', '~HHf~']
UNITS = [['Name', 'HP', 'Speed', 'Flies', 'Note'], ['Knight', 30, 1.1, False, 'slow & sure'], [],
         ['竜', 120, 2.5, True]]


def with_openpyxl(path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = 'Map'
    sheet['A1'] = 'Stage 1'
    sheet.merge_cells('A1:E1')
    sea = PatternFill('solid', fgColor=Color(theme=4))
    grass = PatternFill('solid', fgColor=Color(indexed=50))
    for row, line in enumerate(GRID):
        for column, sign in enumerate(line):
            cell = sheet.cell(row + 3, column + 1, {'T': 'tree', 'H': 'house', 'f': '="tr"&"ee"'}.get(sign))
            cell.fill = sea if sign == '~' else grass
    sheet.merge_cells('B5:C5')
    units = book.create_sheet("Hero's units")
    for values in UNITS:
        units.append(values)
    book.save(path)


def with_xlsxwriter(path):
    book = xlsxwriter.Workbook(path)
    sheet = book.add_worksheet('Map')
    sea = book.add_format({'bg_color': '#4f81bd'})
    grass = book.add_format({'bg_color': '#99cc00'})
    sheet.merge_range('A1:E1', 'Stage 1', book.add_format({'bg_color': '#ffff00'}))
    for row, line in enumerate(GRID):
        for column, sign in enumerate(line):
            sheet.write_blank(row + 2, column, None, sea if sign == '~' else grass)
    sheet.write_rich_string('C4', 'tr', book.add_format({'bold': True}), 'ee', grass)
    sheet.merge_range('B5:C5', 'house', grass)
    sheet.write_formula('D5', '="tr"&"ee"', grass, 'tree')
    units = book.add_worksheet("Hero's units")
    for row, values in enumerate(UNITS):
        units.write_row(row, 0, values)
    book.close()


def with_libreoffice(source, extension):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(['soffice', f'-env:UserInstallation=file://{folder}', '--headless', '--convert-to', extension,
                        '--outdir', folder, source], check=True)
        shutil.copy(Path(folder) / f'{source.stem}.{extension}', HERE / f'libreoffice.{extension}')


with_openpyxl(HERE / 'openpyxl.xlsx')
with_xlsxwriter(HERE / 'xlsxwriter.xlsx')
for kind in ('xlsx', 'xls', 'ods'):
    with_libreoffice(HERE / 'openpyxl.xlsx', kind)
