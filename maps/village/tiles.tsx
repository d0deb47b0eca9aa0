<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="18" columns="0">
 <tile id="0"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="looks_like" value="lawn"/></properties></tile>
 <tile id="3"><properties><property name="looks_like" value="path"/></properties></tile>
 <tile id="4"><properties><property name="looks_like" value="flowers"/></properties></tile>
 <tile id="5"><properties><property name="looks_like" value="tree"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6"><properties><property name="looks_like" value="water"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7"><properties><property name="looks_like" value="roof"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8"><properties><property name="looks_like" value="hedge"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="9"><properties><property name="looks_like" value="bridge"/></properties></tile>
 <tile id="10"><properties><property name="looks_like" value="bed"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="11"><properties><property name="looks_like" value="table"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="12"><properties><property name="looks_like" value="shelves"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13"><properties><property name="looks_like" value="counter"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="14"><properties><property name="looks_like" value="stove"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="15"><properties><property name="looks_like" value="rug"/></properties></tile>
 <tile id="16"><properties><property name="looks_like" value="plant"/><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="17"><properties><property name="looks_like" value="sofa"/><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
