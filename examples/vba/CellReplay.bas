Attribute VB_Name = "CellReplay"
' Records a game that is played in cells, so that cellreplay can show it and judge it.
' Call RecordFrame once the game is set up, and again after each move. Then save the workbook.
Option Explicit

Private Const PREFIX As String = "Replay "
Private Const KEPT_PREFIX As String = "Game "
Private Const FEWEST_COLUMNS As Long = 40

' Copies the game's sheet, or else the active one, to a new sheet: Replay 1, Replay 2 and so on.
Public Sub RecordFrame(Optional ByVal sheet As Variant)
    Dim shown As Object, game As Object, book As Object, picture As Object, used As Object
    Dim hadEvents As Boolean, wasUpdating As Boolean, copiedObjects As Boolean
    Dim failure As Long, cause As String, lastColumn As Long

    Set shown = ActiveSheet
    Set game = shown
    If Not IsMissing(sheet) Then Set game = sheet
    Set book = game.Parent

    ' A new sheet takes the focus, which must not set off the game's own event handlers.
    hadEvents = Application.EnableEvents
    wasUpdating = Application.ScreenUpdating
    Application.EnableEvents = False
    Application.ScreenUpdating = False
    On Error Resume Next ' LibreOffice lacks this setting, which leaves buttons out of the copy.
    copiedObjects = Application.CopyObjectsWithCells
    Application.CopyObjectsWithCells = False
    On Error GoTo Failed

    ' Cells are copied and not the sheet, which would bring its macros along each time.
    Set picture = NextSheet(book)
    ' Whole columns bring their widths, and a fill that was given to the whole sheet.
    Set used = game.UsedRange
    lastColumn = used.Column + used.Columns.Count - 1
    If lastColumn < FEWEST_COLUMNS Then lastColumn = FEWEST_COLUMNS
    game.Range(game.Cells(1, 1), game.Cells(1, lastColumn)).EntireColumn.Copy picture.Range("A1")
    ' A formula would go on changing with the game, so its result takes its place.
    If HasFormulas(used) Then
        ' Assigning the values would read them as if they were typed, and make the text 007 a 7.
        used.Copy
        picture.Range(used.Address).PasteSpecial xlPasteValues
        Application.CutCopyMode = False
    End If

Finish:
    On Error Resume Next
    shown.Activate
    Application.CopyObjectsWithCells = copiedObjects
    Application.ScreenUpdating = wasUpdating
    Application.EnableEvents = hadEvents
    On Error GoTo 0
    If failure <> 0 Then Err.Raise failure, "RecordFrame", cause
    Exit Sub

Failed:
    failure = Err.Number
    cause = Err.Description
    Resume Finish
End Sub

' Deletes the active workbook's recorded sheets. Call it before a new game.
' The active sheet may be the one that the game is played on, so it is only ever renamed.
Public Sub ClearRecording()
    Dim title As Variant, deleted As String, number As Long, hadAlerts As Boolean

    If NumberOf(ActiveSheet.Name) > 0 Then
        Do
            number = number + 1
        Loop While IsAmong(KEPT_PREFIX & number, Titles(ActiveWorkbook))
        ActiveSheet.Name = KEPT_PREFIX & number
    End If

    hadAlerts = Application.DisplayAlerts
    Application.DisplayAlerts = False
    For Each title In Split(Titles(ActiveWorkbook), "/")
        ' LibreOffice may list a sheet twice.
        If NumberOf(title) > 0 And Not IsAmong(title, deleted) Then
            ActiveWorkbook.Sheets(title).Delete
            deleted = deleted & "/" & title & "/"
        End If
    Next
    Application.DisplayAlerts = hadAlerts
End Sub

' Adds an empty sheet, with the number after that of the last recorded one.
Private Function NextSheet(ByVal book As Object) As Object
    Dim oldTitles As String, title As Variant, number As Long, last As Object, added As Object
    Dim attempt As Long

    oldTitles = Titles(book)
    For Each title In Split(oldTitles, "/")
        If NumberOf(title) > number Then number = NumberOf(title)
    Next
    Set last = book.Sheets(book.Sheets.Count)
    If number > 0 Then Set last = book.Sheets(PREFIX & number)

    ' LibreOffice may mistake a new sheet for an old one, once for each old one.
    For attempt = 0 To book.Sheets.Count
        Set added = book.Worksheets.Add(, last)
        If Not IsAmong(added.Name, oldTitles) Then
            added.Name = PREFIX & (number + 1)
            Set NextSheet = added
            Exit Function
        End If
    Next
    Err.Raise 1004, "RecordFrame", "No sheet could be added."
End Function

' The names of all the sheets, each between two slashes, which no name can hold.
Private Function Titles(ByVal book As Object) As String
    Dim sheet As Object, found As String

    found = "/"
    For Each sheet In book.Sheets
        found = found & sheet.Name & "/"
    Next
    Titles = found
End Function

Private Function IsAmong(ByVal title As String, ByVal list As String) As Boolean
    IsAmong = InStr(1, list, "/" & title & "/", vbTextCompare) > 0
End Function

' 7 for "Replay 7", and 0 for the name of any sheet that was not recorded.
Private Function NumberOf(ByVal title As String) As Long
    Dim digits As String

    digits = Mid(title, Len(PREFIX) + 1, 9)
    If digits = "" Or digits Like "*[!0-9]*" Then Exit Function
    If title = PREFIX & digits Then NumberOf = CLng(digits)
End Function

' HasFormula is Null if only some of the cells have one.
Private Function HasFormulas(ByVal area As Object) As Boolean
    HasFormulas = True
    If Not IsNull(area.HasFormula) Then HasFormulas = area.HasFormula
End Function
