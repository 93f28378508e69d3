Attribute VB_Name = "RealTime"
' Makes a workbook from `cellreplay playable` a real-time game. It knows no rules: it only types
' moves in the sheet's own cells. Run PlayTetris or PlayMemory, and StopPlaying to pause.
Option Explicit

Private Const SECONDS_A_ROW As Long = 1 ' OnTime counts in whole seconds.
Private isPlaying As Boolean, isTickDue As Boolean, sheet As Object, prefix As String

Public Sub PlayTetris()
    Begin
    Application.OnKey "{LEFT}", prefix & "KeyLeft"
    Application.OnKey "{RIGHT}", prefix & "KeyRight"
    Application.OnKey "{UP}", prefix & "KeyUp"
    Application.OnKey "{DOWN}", prefix & "KeyDown"
    Application.OnKey "{PGDN}", prefix & "KeyDrop"
    If Not isTickDue Then PlanTick
End Sub

' A module gets no events from a sheet, so this watches the cursor.
Public Sub PlayMemory()
    Begin
    sheet.EnableSelection = xlNoRestrictions
    Do While isPlaying
        DoEvents
        If Not Intersect(ActiveCell, sheet.Range("Board")) Is Nothing Then
            TypeMove ActiveCell.Address(False, False)
        End If
    Loop
    sheet.EnableSelection = xlUnlockedCells
End Sub

Public Sub StopPlaying()
    Dim key As Variant

    isPlaying = False
    For Each key In Array("{LEFT}", "{RIGHT}", "{UP}", "{DOWN}", "{PGDN}", "{END}")
        Application.OnKey key
    Next
End Sub

Public Sub KeyLeft(): TypeMove "a": End Sub
Public Sub KeyRight(): TypeMove "d": End Sub
Public Sub KeyUp(): TypeMove "w": End Sub
Public Sub KeyDown(): TypeMove "s": End Sub
Public Sub KeyDrop(): TypeMove "x": End Sub

Public Sub Tick()
    isTickDue = False
    TypeMove "s"
    If isPlaying Then PlanTick
End Sub

Private Sub Begin()
    Set sheet = ActiveWorkbook.Worksheets("Play")
    isPlaying = True
    ' LibreOffice finds a macro only by its full name, and says so at once.
    On Error Resume Next
    Application.OnKey "{END}", "StopPlaying"
    If Err.Number <> 0 Then prefix = "Standard.RealTime."
    On Error GoTo 0
    Application.OnKey "{END}", prefix & "StopPlaying"
End Sub

Private Sub PlanTick()
    isTickDue = True
    Application.OnTime Now + TimeSerial(0, 0, SECONDS_A_ROW), prefix & "Tick"
End Sub

' Each move gets a cell of its own, after the last that is filled.
Private Sub TypeMove(ByVal move As String)
    Dim moves As Object, place As Long

    If isPlaying And sheet.Range("TakesMoves").Value = 1 Then
        Set moves = sheet.Range("Moves")
        place = moves.Cells(1, moves.Count).End(xlToLeft).Column - moves.Column + 1
        If place < 1 Then place = 1
        If moves.Cells(1, place).Value <> "" Then place = place + 1
        moves.Cells(1, place).Value = move
        moves.Cells(1, place + 1).Select
    End If
    If sheet.Range("TakesMoves").Value = 0 Then StopPlaying
End Sub
