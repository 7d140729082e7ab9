<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="hamlet" tilewidth="64" tileheight="80" tilecount="14" columns="7">
 <image source="tiles.png" width="448" height="160"/>
 <tile id="10"><properties><property name="oneWay" value="down"/></properties></tile>
</tileset>
